# PyInstaller runs this file. The recipe is a module of its own, so that it is linted and type-checked.
import sys

sys.path.insert(0, SPECPATH)
from recipe import assemble

assemble()
