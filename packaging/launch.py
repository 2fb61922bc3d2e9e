"""Entry point of the bundle's executables."""

import signal
import sys

from mexhat_gui.cli import main

# cx_Freeze's base executable does not install CPython's default signal handlers. Without these two, a closed pipe or
# a file size limit terminates the process in place of raising OSError. Importing signal installs the SIGINT handler.
if sys.platform != "win32":
    signal.signal(signal.SIGPIPE, signal.SIG_IGN)
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)

sys.exit(main())
