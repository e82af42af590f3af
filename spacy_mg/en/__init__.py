"""The English components: from gendered pronouns to singular they."""
