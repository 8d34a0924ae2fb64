import { Button, type ButtonProps, Menu } from '@mantine/core'
import { IconChevronDown } from '@tabler/icons-react'
import { Link } from 'react-router-dom'
import { RECORD_ENTITIES, type RecordEntity } from '../../../electron/domain/changes/schemas.ts'
import type { RecordFilter } from '../../../electron/domain/records/filter.ts'
import { useCapability } from '../app-state.ts'

export const PLURALS: Record<RecordEntity, string> = {
  host: 'Hospedeiros',
  sample: 'Amostras',
  aliquot: 'Tubos',
  diagnosis: 'Testes',
}

interface CorrectMenuProps extends ButtonProps {
  /** The list's filter or else, in `ids`, the selected rows. */
  filter?: RecordFilter
  ids?: readonly number[]
  /** The rows are hosts with no sample, and not records. */
  unsampled?: boolean
}

function linkTo(entity: RecordEntity, { filter, ids, unsampled }: CorrectMenuProps): string {
  const which = ids ? { [unsampled ? 'host_ids' : 'ids']: ids.join(',') } : filter
  const query = new URLSearchParams({ entity, rows: unsampled ? 'hosts' : 'samples' })
  for (const [name, value] of Object.entries(which ?? {}))
    if (value !== undefined && value !== '') query.set(name, String(value))
  return `/corrigir?${query}`
}

/** Opens some rows of the records list in the grid. */
export function CorrectMenu({ filter, ids, unsampled, ...button }: CorrectMenuProps) {
  if (!useCapability('changes')) return null
  return (
    <Menu>
      <Menu.Target>
        <Button variant="default" rightSection={<IconChevronDown size={14} />} {...button}>
          {ids ? 'Corrigir em grade' : 'Corrigir'}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>{ids ? 'Da seleção' : 'De tudo o que o filtro encontra'}</Menu.Label>
        {RECORD_ENTITIES.slice(0, unsampled ? 1 : undefined).map((entity) => (
          <Menu.Item key={entity} component={Link} to={linkTo(entity, { filter, ids, unsampled })}>
            {PLURALS[entity]}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  )
}
