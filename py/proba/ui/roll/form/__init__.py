"""The form's logic, as pure functions of a draft and the table."""
