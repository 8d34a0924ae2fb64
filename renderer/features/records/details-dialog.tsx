import { Box, Button, Divider, Group, Modal, Stack, Tabs } from '@mantine/core'
import { Fragment } from 'react'
import { Link } from 'react-router-dom'
import { tubeNumber } from '../../../electron/domain/aliquots/number.ts'
import { fieldsOf } from '../../../electron/domain/catalogue/entities.ts'
import { COLLECTION_FIELDS } from '../../../electron/domain/catalogue/sample.ts'
import { commonName, fullId, placeName } from '../../../electron/domain/records/display.ts'
import type { ListedRecord, RecordDetail, Subject } from '../../../electron/domain/records/schemas.ts'
import { useCapability, useSession } from '../../ui/app-state.ts'
import { EmptyState, Loaded } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { useOwnEscape } from '../../ui/use-own-escape.ts'
import { LabelsButton } from '../labels/labels-button.tsx'
import { Facts, FieldList } from './field-list.tsx'
import { HistoryList } from './history-list.tsx'
import type { RecordActions } from './record-actions.tsx'
import { animalLinkOf } from './record-columns.tsx'
import { GONE, Part, RecordParts } from './record-parts.tsx'

const SAMPLE_FIELDS = Object.fromEntries(
  Object.entries(fieldsOf('sample')).filter(([name]) => !(name in COLLECTION_FIELDS)),
)

function Identity({ record }: { record: ListedRecord }) {
  const common = commonName(record)
  const species = (
    <>
      <em>{record.scientific_name ?? 'Espécie não identificada'}</em>
      {common && ` (${common})`}
    </>
  )
  return (
    <Facts
      inline
      facts={[
        ['ID', fullId(record)],
        ['Espécie', species],
        ['Responsável', record.is_owner ? (record.recorded_by ?? record.created_by) : 'Oculto'],
        ['Município/UF', placeName(record)],
        ...(record.origin_lab ? [['Dados cedidos por', record.origin_lab] as const] : []),
      ]}
    />
  )
}

function Sections({ subject, detail }: { subject: Subject; detail: RecordDetail }) {
  const { isAdmin } = useSession()
  const extras = useCapability('records')
  const { registro, hospedeiro, amostra, aliquotas, diagnosticos } = detail
  const isOwner = registro.is_owner
  const parts = [
    ...aliquotas.map((values) => ({
      entity: 'aliquot' as const,
      title: `Alíquota ${tubeNumber(values.material_entity, values.id, aliquotas)}`,
      values,
    })),
    ...diagnosticos.map((values) => ({
      entity: 'diagnosis' as const,
      title: `Diagnóstico: ${values.patogeno_scientific_name}${values.superseded_by ? ' (substituído)' : ''}`,
      values,
    })),
  ]
  const tabs = [
    subject.kind === 'sample' && { label: 'Resumo', content: <RecordParts detail={detail} columns={1} /> },
    hospedeiro && {
      label: 'Hospedeiro',
      content: <FieldList fields={fieldsOf('host')} values={hospedeiro} isOwner={isOwner} />,
    },
    amostra && {
      label: 'Amostra',
      content: <FieldList fields={SAMPLE_FIELDS} values={amostra} isOwner={isOwner} />,
    },
    parts.length > 0 && {
      label: 'Alíquotas e diagnósticos',
      content: (
        <Stack gap="sm">
          {parts.map(({ entity, title, values }, index) => (
            <Fragment key={`${entity} ${values.id ?? index}`}>
              {index > 0 && <Divider />}
              <Part title={title}>
                <FieldList fields={fieldsOf(entity)} values={values} isOwner={isOwner} />
              </Part>
            </Fragment>
          ))}
        </Stack>
      ),
    },
    extras &&
      (isOwner || isAdmin) && {
        label: 'Histórico',
        content: <HistoryList subject={subject} isOwner={isOwner} />,
      },
  ].flatMap((tab, index) => (tab ? { ...tab, value: String(index) } : []))

  return (
    <Tabs defaultValue={tabs[0]?.value} keepMounted={false}>
      <Tabs.List>
        {tabs.map(({ value, label }) => (
          <Tabs.Tab key={value} value={value}>
            {label}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {tabs.map(({ value, content }) => (
        <Tabs.Panel
          key={value}
          value={value}
          tabIndex={0}
          pt="sm"
          h="min(400px, 52vh)"
          style={{ overflowY: 'auto' }}
        >
          {content}
        </Tabs.Panel>
      ))}
    </Tabs>
  )
}

interface DetailsDialogProps {
  subject: Subject
  /** The row that was clicked: all there is to show when a base server has no detail call. */
  listed: ListedRecord | undefined
  actions: Pick<RecordActions, 'edit' | 'addSample' | 'requestInfo'>
  onClose: () => void
}

export default function DetailsDialog({ subject, listed, actions, onClose }: DetailsDialogProps) {
  const extras = useCapability('records')
  const query = useCall('records.detail', subject)
  const gone = query.data === null && (extras || !listed)
  const record = gone ? undefined : (query.data?.registro ?? listed)
  const { edit, addSample, requestInfo } = actions
  const animal = record && animalLinkOf(record)
  const body = useOwnEscape(onClose)
  return (
    <Modal
      opened
      data-read-only
      closeOnEscape={false}
      size={940}
      title={subject.kind === 'host' ? 'Detalhes do Hospedeiro' : 'Detalhes do Registro'}
      onClose={onClose}
    >
      <Stack ref={body} gap="sm">
        {record && <Identity record={record} />}
        {gone && <EmptyState title={GONE} />}
        <Loaded query={query} height={300}>
          {(detail) => detail && <Sections subject={subject} detail={detail} />}
        </Loaded>
        <Group gap="xs">
          {animal && (
            <Button variant="default" component={Link} to={animal}>
              Página do animal
            </Button>
          )}
          {record?.is_owner && !record.origin_lab && addSample && (
            <Button variant="default" onClick={() => addSample(record)}>
              Adicionar amostra
            </Button>
          )}
          {record && subject.kind === 'sample' && <LabelsButton source={{ ids: String(record.id) }} />}
          <Box flex={1} />
          {record?.is_owner && <Button onClick={() => edit(record)}>Editar</Button>}
          {record && !record.is_owner && requestInfo && (
            <Button onClick={() => requestInfo(record)}>Solicitar informações</Button>
          )}
          <Button variant="default" onClick={onClose}>
            Fechar
          </Button>
        </Group>
      </Stack>
    </Modal>
  )
}
