"""The setter's tools: checking a draft and generating puzzles."""
