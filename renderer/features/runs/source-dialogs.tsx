/* Filling a plate from a box, or from what is still to be tested. */
import { NativeSelect, Select, Text } from '@mantine/core'
import { useState } from 'react'
import { boxKey } from '../../../electron/domain/catalogue/identifiers.ts'
import { type AssayRules, pathogenTargets } from '../../../electron/domain/runs/assay.ts'
import type { Subject } from '../../../electron/domain/runs/schemas.ts'
import { comparePlaces, describePlace } from '../../../electron/domain/tubes/grid.ts'
import { boxAddressSchema } from '../../../electron/domain/tubes/schemas.ts'
import { FormDialog } from '../../ui/form-dialog.tsx'
import { counted } from '../../ui/format.ts'
import { withTubes } from '../../ui/run-links.tsx'
import { useCall } from '../../ui/use-call.ts'
import { useVocabularies } from '../../ui/use-vocabularies.ts'

interface SourceProps {
  onAdd(subjects: Subject[]): void
  onClose(): void
}

export function BoxSource({ onAdd, onClose }: SourceProps) {
  const boxes = useCall('tubes.boxes', undefined)
  const [key, setKey] = useState<string | null>(null)
  const address = boxAddressSchema.safeParse(boxes.data?.find((box) => boxKey(box) === key)).data
  const contents = useCall('tubes.box', address ?? { freezer: '', box: '' }, {
    enabled: Boolean(address),
    gcTime: 0,
  })
  const found = useCall('runs.find', withTubes(contents.data?.tubes.toSorted(comparePlaces) ?? []), {
    enabled: contents.isSuccess,
    gcTime: 0,
  })
  const { results = [], refused = [] } = found.data ?? {}
  return (
    <FormDialog
      title="Tubos de uma caixa"
      submitLabel="Pôr na placa"
      pending={contents.isLoading || found.isLoading}
      error={boxes.error ?? contents.error ?? found.error}
      onSubmit={() => onAdd(results)}
      onClose={onClose}
    >
      <Select
        label="Caixa"
        placeholder="Escolha a caixa"
        data-autofocus
        searchable
        limit={100}
        nothingFoundMessage="Nenhuma caixa encontrada"
        data={boxes.data?.map((box) => ({ value: boxKey(box) ?? '', label: describePlace(box) }))}
        value={key}
        onChange={setKey}
      />
      <Text size="sm" role="status">
        {found.data && `${counted(results.length, 'tubo')}, na ordem da caixa.`}
        {refused.length > 0 &&
          ` De fora, por serem de outra pessoa ou estarem na lixeira: ${refused.length}.`}
      </Text>
    </FormDialog>
  )
}

interface PendingSourceProps extends SourceProps {
  which: 'untested' | 'inconclusive'
  rules: AssayRules
  /** How many more tubes the plate takes. */
  room: number
  /** The records that it already holds. */
  held: ReadonlySet<number | null>
}

export function PendingSource({ which, rules, room, held, onAdd, onClose }: PendingSourceProps) {
  const pathogens = [...new Set(pathogenTargets(rules).flatMap(({ pathogen }) => pathogen ?? []))]
  const [query, setQuery] = useState({
    which,
    pathogen: pathogens[0] ?? '',
    project: '',
    material_sample: '',
  })
  const projects = useCall('records.filterOptions', undefined).data?.projetos ?? []
  const materials = useVocabularies().sample_type
  const found = useCall('runs.candidates', query, { gcTime: 0, staleTime: 0 })
  const fitting = found.data?.results.filter(({ record_id }) => !held.has(record_id)).slice(0, room) ?? []
  const choice = (name: keyof typeof query) => ({
    value: query[name],
    onChange: ({ currentTarget: { value } }: { currentTarget: HTMLSelectElement }) =>
      setQuery({ ...query, [name]: value }),
  })
  return (
    <FormDialog
      title={which === 'untested' ? 'Ainda não testados' : 'Inconclusivos a repetir'}
      submitLabel="Pôr na placa"
      pending={found.isLoading}
      error={found.error}
      onSubmit={() => onAdd(fitting)}
      onClose={onClose}
    >
      <NativeSelect label="Patógeno" data={pathogens} {...choice('pathogen')} />
      <NativeSelect
        label="Projeto"
        data={[{ value: '', label: 'Todos' }, ...projects]}
        {...choice('project')}
      />
      <NativeSelect
        label="Material"
        data={[
          { value: '', label: 'Todos' },
          ...materials.map(({ code, label }) => ({ value: code, label })),
        ]}
        {...choice('material_sample')}
      />
      <Text size="sm" role="status" mih={42}>
        {found.data &&
          `${counted(found.data.count, 'amostra espera', 'amostras esperam')}, fora as que já estão em uma corrida aberta. Para esta placa: ${counted(fitting.length, 'tubo')}, um de cada amostra.`}
      </Text>
    </FormDialog>
  )
}
