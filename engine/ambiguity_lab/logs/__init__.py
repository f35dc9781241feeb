"""Read logs of instructions and conversations, and say what the gate would have done."""
