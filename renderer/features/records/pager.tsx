import { Button, Group, Text } from '@mantine/core'
import { PAGE_SIZE } from '../../../electron/domain/records/filter.ts'
import { formatCount } from '../../ui/format.ts'
import classes from './records.module.css'

interface PagerProps {
  page: number
  shown: number
  /** Undefined while it is still being counted. */
  total: number | undefined
  hasNext: boolean
  /** In the singular. */
  noun: string
  onChange: (page: number) => void
}

export function pageCount(total: number): number {
  return Math.max(1, Math.ceil(total / PAGE_SIZE))
}

export function Pager({ page, shown, total: counted, hasNext, noun, onChange }: PagerProps) {
  const before = (page - 1) * PAGE_SIZE
  // A base server that ignores a filter pages more rows than are counted.
  const fits = counted !== undefined && before + shown <= counted && !(hasNext && page >= pageCount(counted))
  const total = fits ? counted : undefined
  function turnTo(next: number): void {
    onChange(next)
    window.scrollTo({ top: 0 })
  }
  return (
    <Group component="nav" aria-label="Paginação" className={classes.pager} justify="space-between" gap="xs">
      <Text size="sm" c="dimmed" role="status">
        Mostrando {formatCount(before + Math.min(shown, 1))} – {formatCount(before + shown)}
        {total !== undefined && ` de ${formatCount(total)}`}{' '}
        {(total ?? before + shown) === 1 ? noun : `${noun}s`}
      </Text>
      <Group gap="xs">
        <Button variant="default" size="xs" disabled={page <= 1} onClick={() => turnTo(page - 1)}>
          Anterior
        </Button>
        <Text size="sm">
          Página {formatCount(page)}
          {total !== undefined && ` de ${formatCount(pageCount(total))}`}
        </Text>
        <Button variant="default" size="xs" disabled={!hasNext} onClick={() => turnTo(page + 1)}>
          Próxima
        </Button>
      </Group>
    </Group>
  )
}
