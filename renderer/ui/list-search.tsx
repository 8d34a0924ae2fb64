/* The search box, the table and the pages of a list that the server searches. A new search starts at the first page. */
import { TextInput, type TextInputProps } from '@mantine/core'
import { useDebouncedValue } from '@mantine/hooks'
import { IconSearch } from '@tabler/icons-react'
import type { UseQueryResult } from '@tanstack/react-query'
import { type ComponentProps, type ReactNode, useState } from 'react'
import { DataTable } from './data-table.tsx'
import { Pager } from './pager.tsx'
import { EmptyState, Loaded } from './states.tsx'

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

interface ListTableProps<Row> extends Pick<ComponentProps<typeof DataTable>, 'head' | 'aria-label'> {
  of: { query: { page: number; page_size: number }; setPage(page: number): void }
  list: UseQueryResult<{ count: number; results: Row[] }>
  empty: ComponentProps<typeof EmptyState>
  children: (row: Row) => ReactNode
}

export function ListTable<Row>({
  of: { query, setPage },
  list,
  empty,
  children,
  ...table
}: ListTableProps<Row>) {
  return (
    <Loaded query={list}>
      {({ results, count }) =>
        count === 0 ? (
          <EmptyState {...empty} />
        ) : (
          <>
            <DataTable {...table}>{results.map(children)}</DataTable>
            <Pager total={Math.ceil(count / query.page_size)} page={query.page} onChange={setPage} />
          </>
        )
      }
    </Loaded>
  )
}
