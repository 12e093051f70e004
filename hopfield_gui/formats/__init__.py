"""Reading and writing pattern files, images and fonts."""
