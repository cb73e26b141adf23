from ct_tui import main

raise SystemExit(main())
