"""A club's own tables, as they are typed, kept in spreadsheets and passed between campaigns."""
