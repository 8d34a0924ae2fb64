import { Table, type TableProps, type TableThProps } from '@mantine/core'

export type Heading = string | ({ label: string } & TableThProps)

/** A table with one row of headings. Its children are the rows. */
export function DataTable({ head, children, ...props }: { head: Heading[] } & TableProps) {
  return (
    <Table {...props}>
      <Table.Thead>
        <Table.Tr>
          {head.map((heading) => {
            const { label, ...cell } = typeof heading === 'string' ? { label: heading } : heading
            return (
              <Table.Th key={label} {...cell}>
                {label}
              </Table.Th>
            )
          })}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>{children}</Table.Tbody>
    </Table>
  )
}
