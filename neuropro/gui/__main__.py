import sys

from neuropro.gui.app import main

sys.exit(main())
