"""Files that are one work each: from word processors, PDF, e-books, the web, and subtitles."""
