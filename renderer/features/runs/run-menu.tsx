import { Button, Menu } from '@mantine/core'
import { IconChevronDown } from '@tabler/icons-react'
import { useNavigate } from 'react-router-dom'
import type { AssayRules } from '../../../electron/domain/runs/assay.ts'
import { GRIDS, type PlateFormat } from '../../../electron/domain/runs/layout.ts'
import type { Run } from '../../../electron/domain/runs/schemas.ts'
import { readingSheet } from '../../../electron/domain/runs/reading-sheet.ts'
import { confirm } from '../../ui/confirm.tsx'
import { useAction } from '../../ui/use-call.ts'
import { TELL_PRINTED } from '../labels/tell-printed.ts'

interface RunMenuProps {
  run: Run | undefined
  format: PlateFormat
  rules: AssayRules | undefined
  /** Saves what is on screen, since what is printed must be what is stored. Null where it could not. */
  prepare(): Promise<Run | null>
  onDiscard?(): void
}

export function RunMenu({ run, format, rules, prepare, onDiscard }: RunMenuProps) {
  const navigate = useNavigate()
  const map = useAction('runFiles.printMap', TELL_PRINTED)
  const setup = useAction('runFiles.saveSetup', TELL_PRINTED)
  const table = useAction('records.saveTable', TELL_PRINTED)
  const removal = useAction('runs.delete', {
    invalidates: ['runs.list'],
    onSuccess: () => navigate('/corridas'),
    onError: TELL_PRINTED.onError,
  })
  const item = (label: string, act: (stored: Run) => void) => (
    <Menu.Item key={label} onClick={() => void prepare().then((stored) => stored && act(stored))}>
      {label}
    </Menu.Item>
  )

  async function remove({ uuid, name }: Run): Promise<void> {
    const message = `Excluir a corrida ${name}? Os tubos não mudam, e a exclusão pode ser desfeita em Atividade.`
    if (await confirm({ title: 'Excluir a corrida', message, confirmLabel: 'Excluir', danger: true }))
      removal.mutate({ uuid })
  }

  return (
    <Menu position="bottom-end" withInitialFocusPlaceholder={false}>
      <Menu.Target>
        <Button
          variant="default"
          rightSection={<IconChevronDown size={14} />}
          loading={map.isPending || setup.isPending}
        >
          Imprimir e mais
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {item('Mapa de bancada…', ({ uuid }) => map.mutate({ uuid, output: 'printer' }))}
        {item('Mapa de bancada em PDF…', ({ uuid }) => map.mutate({ uuid, output: 'pdf' }))}
        {run &&
          run.state !== 'planned' &&
          item('Planilha da leitura…', (stored) =>
            table.mutate({ name: 'corrida', format: 'xlsx', sheet: readingSheet(stored) }),
          )}
        {GRIDS[format].lettered && rules?.measure === 'ct' && (
          <>
            <Menu.Label>Arquivo de montagem</Menu.Label>
            {item('QuantStudio…', ({ uuid, name }) =>
              setup.mutate({ uuid, name, instrument: 'quantstudio' }),
            )}
            {rules.targets.map(({ name: target, dye }) =>
              item(`CFX: ${target}${dye ? ` (${dye})` : ''}…`, ({ uuid, name }) =>
                setup.mutate({ uuid, name, instrument: 'cfx', target }),
              ),
            )}
          </>
        )}
        {run?.can_change && run.state !== 'released' && (
          <>
            <Menu.Divider />
            {onDiscard && (
              <Menu.Item onClick={onDiscard}>
                {run.state === 'read' ? 'Descartar a leitura…' : 'Voltar à montagem'}
              </Menu.Item>
            )}
            <Menu.Item color="red" onClick={() => void remove(run)}>
              Excluir a corrida…
            </Menu.Item>
          </>
        )}
      </Menu.Dropdown>
    </Menu>
  )
}
