"""The controller for the classes that an archive holds: python3 -m antenna [FOLDER]"""

import sys
from pathlib import Path

from .stored import serve_stored

serve_stored(Path(*sys.argv[1:2]))
