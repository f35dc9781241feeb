"""Stage one: read an instruction and its conversation into findings."""
