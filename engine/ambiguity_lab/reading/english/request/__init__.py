"""What an English request asks for, and what it lacks."""
