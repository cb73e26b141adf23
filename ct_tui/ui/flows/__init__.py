"""What each command does. A flow that opens a dialog is a coroutine."""
