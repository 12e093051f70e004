"""Fast paths. Each gives what the plain loop gives, flip for flip."""
