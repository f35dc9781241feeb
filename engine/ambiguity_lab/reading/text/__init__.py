"""What a message is made of, in any language: prose, material, frames and marks."""
