# Turns the table of fields into C++.
