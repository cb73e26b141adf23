"""What an entry's text says in any store: its fields, title, status and our review lines; and how to change those."""
