"""French masculine generics: lexicon, grammar and components."""
