"""The Learn front page, and its two courses: the rules, then playing well."""
