"""The lesson document model: Lesson, Scene, Beat and Stage."""
