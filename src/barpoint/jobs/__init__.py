"""All that runs by itself. A lock gives each job to one tab; the others follow what it stores."""
