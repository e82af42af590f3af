from setuptools import find_packages, setup

# configs/ stands at the top of the checkout, and inside the package once installed.
setup(
    packages=[*find_packages(include=["spacy_mg*"]), "spacy_mg.configs"],
    package_dir={"spacy_mg.configs": "configs"},
)
