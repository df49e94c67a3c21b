"""rHDP_DK: documents to a tree of domains, subtopics and shared aspects."""
