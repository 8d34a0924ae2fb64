import { Group, Pagination } from '@mantine/core'

const CONTROL_LABELS = {
  first: 'Primeira página',
  previous: 'Página anterior',
  next: 'Próxima página',
  last: 'Última página',
}

/** Renders nothing for a single page. */
export function Pager({
  total,
  page,
  onChange,
}: {
  total: number
  page: number
  onChange: (page: number) => void
}) {
  if (total <= 1) return null
  return (
    <Group justify="center" py={6}>
      <Pagination
        size="sm"
        total={total}
        value={page}
        onChange={onChange}
        getControlProps={(control) => ({ 'aria-label': CONTROL_LABELS[control] })}
        getItemProps={(number) => ({ 'aria-label': `Página ${number}` })}
      />
    </Group>
  )
}
