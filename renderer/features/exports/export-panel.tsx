import {
  Alert,
  Anchor,
  Button,
  Checkbox,
  Divider,
  Group,
  Input,
  Radio,
  SimpleGrid,
  Stack,
} from '@mantine/core'
import { useForm } from '@mantine/form'
import { IconFileExport, IconMailForward } from '@tabler/icons-react'
import { useState } from 'react'
import { Link } from 'react-router-dom'
import {
  EXPORT_FORMAT_NAMES,
  EXPORT_FORMATS,
  EXPORT_STARTED,
  type ExportFormat,
} from '../../../electron/domain/exports/formats.ts'
import { missingFor } from '../../../electron/domain/exports/publication.ts'
import { exportFilter, EXPORTS_PAGE, type ExportRequest } from '../../../electron/domain/exports/schemas.ts'
import { activeFilters, type RecordFilter } from '../../../electron/domain/records/filter.ts'
import { useAppState, useCapability, useOnCopy, useSession } from '../../ui/app-state.ts'
import { ErrorAlert, Loaded } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { describeFilter } from '../../../electron/domain/records/describe-filter.ts'
import { useVocabularies } from '../../ui/use-vocabularies.ts'
import { ProgressBar, SavedAlert } from './export-status.tsx'
import { ExportSummary } from './export-summary.tsx'
import { PublicationForm } from './publication-form.tsx'
import { PublicationSummary } from './publication-summary.tsx'
import { useExport } from './use-export.ts'

const BASE_FILTERS = ['search', 'scientific_name', 'material_sample', 'recorded_by', 'status']

function FormatChoices({ forPublication }: { forPublication: boolean }) {
  const formats = EXPORT_FORMAT_NAMES.filter(
    (format) => 'standard' in EXPORT_FORMATS[format] === forPublication,
  )
  return formats.map((format) => (
    <Radio
      key={format}
      value={format}
      label={EXPORT_FORMATS[format].label}
      description={EXPORT_FORMATS[format].description}
    />
  ))
}

function Started() {
  const { mail } = useAppState().connection
  const hasJobs = useCapability('exports')
  return (
    <Alert color="forest" p="sm" role="status" icon={<IconMailForward size={18} />}>
      {mail || !hasJobs
        ? EXPORT_STARTED
        : 'Export iniciado! Este servidor não envia e-mails, por isso o aviso chegará à sua caixa de entrada no BIONABIO.'}{' '}
      {hasJobs && (
        <Anchor component={Link} to={EXPORTS_PAGE} size="sm" underline="always">
          Acompanhar
        </Anchor>
      )}
    </Alert>
  )
}

/** The Exportar tab. `filters` is the list's current filter, which the person may leave out. */
export function ExportPanel({ filters = {} }: { filters?: RecordFilter }) {
  const { isResearcher } = useSession()
  const extended = useCapability('exports')
  // A copy lacks the pools and other people's records, so what it published, or called all the data, would be wrong.
  const onCopy = useOnCopy()
  const publishes = extended && !onCopy
  const vocabularies = useVocabularies()
  const run = useExport('exports.run')
  const form = useForm({
    initialValues: {
      format: 'excel' as ExportFormat,
      includeRelations: true,
      compressed: false,
      async: false,
      allData: false,
      filtered: true,
    },
    onValuesChange: () => run.reset(),
  })

  const [editing, setEditing] = useState(false)
  // The button is replaced while a form or a progress bar shows, and takes the focus back after them.
  const [used, setUsed] = useState(false)
  const publication = useCall('exports.publication', undefined, { enabled: publishes })

  const listFilter = exportFilter(filters)
  const filterNames = activeFilters(listFilter)
  const { filtered, ...chosen } = form.values
  const { extension, standard } = EXPORT_FORMATS[chosen.format]
  const byFilter = filtered && filterNames.length > 0
  // A base server exports a filtered list through a call that takes no options.
  const fixed = byFilter && !extended
  const request: ExportRequest = {
    format: chosen.format,
    includeRelations: chosen.includeRelations || fixed || standard !== undefined,
    compressed: chosen.compressed && extension !== 'zip',
    async: chosen.async && !fixed,
    allData: chosen.allData && !fixed,
    filters: byFilter ? listFilter : {},
  }
  const option = (name: 'includeRelations' | 'compressed' | 'async' | 'allData', settled = false) => ({
    ...form.getInputProps(name, { type: 'checkbox' }),
    checked: request[name],
    disabled: settled || fixed,
  })
  const incomplete = standard && publication.data && missingFor(standard, publication.data).length > 0

  if (editing && standard && publication.data)
    return (
      <PublicationForm
        standard={standard}
        stored={publication.data}
        onClose={() => {
          setUsed(true)
          setEditing(false)
        }}
      />
    )

  return (
    <Stack gap="md">
      <fieldset disabled={run.isPending} style={{ all: 'unset', display: 'block' }}>
        <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="xl">
          <Radio.Group label="Formato" {...form.getInputProps('format')}>
            <Stack gap={8} mt={6}>
              <FormatChoices forPublication={false} />
              {publishes && (
                <>
                  <Divider label="Para publicação" labelPosition="left" />
                  <FormatChoices forPublication />
                </>
              )}
            </Stack>
          </Radio.Group>
          <Stack gap={8}>
            <Input.Label labelElement="div">Opções</Input.Label>
            {filterNames.length > 0 && (
              <Checkbox
                label="Aplicar os filtros da lista"
                description={
                  !extended && filterNames.some((name) => !BASE_FILTERS.includes(name))
                    ? 'Neste servidor valem só a busca, a espécie, o tipo de amostra, o responsável e o status.'
                    : filterNames.map((name) => describeFilter(listFilter, name, vocabularies)).join(' · ')
                }
                {...form.getInputProps('filtered', { type: 'checkbox' })}
              />
            )}
            <Checkbox
              label="Incluir relações"
              description="Alíquotas, diagnósticos, instituições e patógenos, além de hospedeiros e amostras."
              {...option('includeRelations', standard !== undefined)}
            />
            <Checkbox
              label="Compactar (.zip)"
              {...option('compressed')}
              checked={request.compressed || extension === 'zip'}
              disabled={extension === 'zip'}
            />
            {isResearcher && !onCopy && (
              <>
                <Checkbox
                  label="Exportar todos os dados (Admin)"
                  description="Os registros de toda a rede, com os nomes das pessoas."
                  {...option('allData')}
                />
                <Checkbox
                  label="Exportar em segundo plano"
                  description="O servidor gera o arquivo e avisa quando estiver pronto."
                  {...option('async')}
                />
              </>
            )}
            {standard && (
              <Loaded query={publication} height={90}>
                {(stored) => (
                  <PublicationSummary
                    standard={standard}
                    publication={stored}
                    onEdit={() => setEditing(true)}
                  />
                )}
              </Loaded>
            )}
          </Stack>
        </SimpleGrid>
      </fieldset>

      <ErrorAlert error={run.error} />
      {run.data === 'started' ? <Started /> : run.data && <SavedAlert saved={run.data} />}
      {run.progress ? (
        <ProgressBar progress={run.progress} onCancel={run.cancel} />
      ) : (
        <Group justify="space-between" wrap="nowrap">
          <div>
            <Input.Label labelElement="div">
              {request.allData ? 'Registros de toda a rede' : 'Somente os seus registros'}
            </Input.Label>
            {extended && <ExportSummary {...request} />}
          </div>
          <Button
            autoFocus={used}
            onClick={() => {
              setUsed(true)
              if (incomplete) setEditing(true)
              else run.mutate(request)
            }}
            flex="none"
            leftSection={<IconFileExport size={16} />}
            loading={run.isPending}
          >
            Exportar dados
          </Button>
        </Group>
      )}
    </Stack>
  )
}
