import sys

from neuropro.cli import main

sys.exit(main())
