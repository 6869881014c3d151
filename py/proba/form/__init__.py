"""The Roll form's logic, as pure functions of a draft and the campaign."""
