"""What goes to another phone, and what is imported from one."""
