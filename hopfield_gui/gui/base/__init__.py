"""What every part of the window rests on: the theme, icons, jobs and playback."""
