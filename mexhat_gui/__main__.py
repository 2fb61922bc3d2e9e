"""`python -m mexhat_gui` is the `mexhat` command."""

from mexhat_gui.cli import main

raise SystemExit(main())
