"""Operations: database checks, secret keys, backups and restores."""
