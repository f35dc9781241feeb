"""Requests that bind the user, whatever their verb, and the points that they leave open."""
