"""The irreversible steps that an English message orders, and what each is to be taken on."""
