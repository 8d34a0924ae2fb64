import { Anchor, Button, Paper, Table } from '@mantine/core'
import { IconLicense, IconPlus } from '@tabler/icons-react'
import { useState } from 'react'
import { Link, useNavigate } from 'react-router-dom'
import { type Permit, permitLink, permitName } from '../../../electron/domain/duties/permits.ts'
import { formatDate } from '../../../electron/domain/parse/date.ts'
import { DataTable } from '../../ui/data-table.tsx'
import { counted } from '../../ui/format.ts'
import { Page, Panel } from '../../ui/page.tsx'
import { EmptyState, Loaded } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { SaveSheetButton } from '../documents/save-sheet-button.tsx'
import { PermitDialog } from './permit-dialog.tsx'
import { PermitBadges, permitRecordsLink } from './permit-parts.tsx'

const HEAD = ['Licença', 'Projeto', 'Emissão', 'Válida até', 'Registros', 'Situação']

function Captures({ number, captures }: { number: string; captures: number }) {
  return (
    <Table.Td>
      <Anchor component={Link} inherit to={permitRecordsLink({ number })}>
        {counted(captures, 'captura')}
      </Anchor>
    </Table.Td>
  )
}

function Permits({ permits }: { permits: (Permit & { captures: number })[] }) {
  if (permits.length === 0)
    return (
      <EmptyState
        icon={IconLicense}
        title="Nenhuma licença cadastrada"
        description="Cadastre uma para guardar o PDF, ser lembrado dos prazos e montar a folha de apoio do relatório anual."
      />
    )
  return (
    <DataTable aria-label="Licenças" head={HEAD}>
      {permits.map((permit) => (
        <Table.Tr key={permit.uuid}>
          <Table.Td>
            <Anchor component={Link} inherit to={permitLink(permit.uuid)}>
              {permitName(permit)}
            </Anchor>
          </Table.Td>
          <Table.Td>{permit.title}</Table.Td>
          <Table.Td>{formatDate(permit.issued_date)}</Table.Td>
          <Table.Td>{formatDate(permit.expiry_date ?? '—')}</Table.Td>
          <Captures {...permit} />
          <Table.Td>
            <PermitBadges permit={permit} />
          </Table.Td>
        </Table.Tr>
      ))}
    </DataTable>
  )
}

function permitsTable(permits: (Permit & { captures: number })[]) {
  return {
    caption: 'Licenças',
    head: ['Licença', 'Projeto', 'Titular', 'Emissão', 'Válida até', 'Capturas', 'Observações'],
    rows: permits.map((permit) => [
      permitName(permit),
      permit.title,
      permit.holder,
      formatDate(permit.issued_date),
      permit.expiry_date && formatDate(permit.expiry_date),
      permit.captures,
      permit.notes,
    ]),
  }
}

export default function PermitsPage() {
  const navigate = useNavigate()
  const [fresh, setFresh] = useState<Partial<Permit> | null>(null)
  const list = useCall('permits.list', undefined)
  return (
    <Page
      title="Licenças"
      description="As autorizações do SISBio e da CEUA, suas e do seu grupo."
      actions={
        <>
          <SaveSheetButton
            name="licencas"
            disabled={!list.data}
            read={() => permitsTable(list.data?.results ?? [])}
          />
          <Button leftSection={<IconPlus size={16} />} onClick={() => setFresh({})}>
            Nova licença
          </Button>
        </>
      }
    >
      <Loaded query={list}>
        {({ results, unregistered }) => (
          <>
            <Paper withBorder p="sm">
              <Permits permits={results} />
            </Paper>
            {unregistered.length > 0 && (
              <Panel
                title="Números sem cadastro"
                description="Foram digitados nos seus registros, e ainda não têm licença cadastrada."
              >
                <DataTable
                  aria-label="Números sem cadastro"
                  head={['Número', 'Registros', { label: 'Ação', w: 120 }]}
                >
                  {unregistered.map(({ captures, ...permit }) => (
                    <Table.Tr key={permitName(permit)}>
                      <Table.Td>{permitName(permit)}</Table.Td>
                      <Captures number={permit.number} captures={captures} />
                      <Table.Td>
                        <Button
                          size="xs"
                          variant="default"
                          aria-label={`Cadastrar ${permitName(permit)}`}
                          onClick={() => setFresh(permit)}
                        >
                          Cadastrar
                        </Button>
                      </Table.Td>
                    </Table.Tr>
                  ))}
                </DataTable>
              </Panel>
            )}
          </>
        )}
      </Loaded>
      {fresh && (
        <PermitDialog
          permit={fresh}
          onSaved={({ uuid }) => void navigate(permitLink(uuid))}
          onClose={() => setFresh(null)}
        />
      )}
    </Page>
  )
}
