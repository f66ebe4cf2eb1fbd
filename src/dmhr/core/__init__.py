"""What every stage needs: files, storage, tables, text and downloads."""
