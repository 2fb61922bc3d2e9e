"""The application's state: the session, playback, workers, preferences and recovery files."""
