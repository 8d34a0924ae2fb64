import { useState } from 'react'

/** The query whose result is on screen. While the next result loads, the old one keeps its own captions and links. */
export function useShown<Query>(query: Query, isPlaceholder: boolean): Query {
  const [shown, setShown] = useState(query)
  if (isPlaceholder) return shown
  if (JSON.stringify(shown) !== JSON.stringify(query)) setShown(query)
  return query
}
