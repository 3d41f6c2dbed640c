import sys

from lockstep._rerun import main

sys.exit(main())
