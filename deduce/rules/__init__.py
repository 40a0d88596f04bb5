"""The rules that genres are made of, each with the views and sites that its techniques use."""
