/* The search box and the pages of a list that the server searches. A new search starts at the first page. */
import { TextInput, type TextInputProps } from '@mantine/core'
import { useDebouncedValue } from '@mantine/hooks'
import { IconSearch } from '@tabler/icons-react'
import { useState } from 'react'
import { Pager } from './pager.tsx'

const TYPING_PAUSE_MS = 250

export function useListSearch(pageSize = 25) {
  const [typed, setTyped] = useState('')
  const [search] = useDebouncedValue(typed, TYPING_PAUSE_MS)
  const [page, setPage] = useState(1)
  return {
    query: { search, page, page_size: pageSize },
    typed,
    setPage,
    find: (text: string): void => {
      setTyped(text)
      setPage(1)
    },
  }
}

interface ListProps {
  of: ReturnType<typeof useListSearch>
}

export function ListSearch({ of: { typed, find }, ...input }: ListProps & TextInputProps) {
  return (
    <TextInput
      w={400}
      maxLength={200}
      leftSection={<IconSearch size={16} />}
      value={typed}
      onChange={(event) => find(event.currentTarget.value)}
      {...input}
    />
  )
}

export function ListPager({ of: { query, setPage }, count }: ListProps & { count: number }) {
  return <Pager total={Math.ceil(count / query.page_size)} page={query.page} onChange={setPage} />
}
