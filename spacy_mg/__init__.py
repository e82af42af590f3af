"""spaCy components that find, measure and fix masculine generics."""

from ._annotations import register_extensions as _register_extensions
from ._errors import SpacyMgError
from ._pipelines import load
from ._version import __version__

__all__ = ["SpacyMgError", "__version__", "load"]

# On import, so that a spawned worker has them as soon as it unpickles a component.
_register_extensions()
