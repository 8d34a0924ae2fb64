import { CloseButton, Group, MultiSelect, NativeSelect, NumberInput, Paper, TextInput } from '@mantine/core'
import type { UseFormReturnType } from '@mantine/form'
import { boxKey } from '../../../electron/domain/catalogue/identifiers.ts'
import type { VocabularyName } from '../../../electron/domain/catalogue/vocabularies.ts'
import { counted } from '../../../electron/domain/counts.ts'
import { type KitSample, MAX_KIT_TUBES } from '../../../electron/domain/entry/kits.ts'
import { describePlace } from '../../../electron/domain/tubes/grid.ts'
import type { BoxAddress } from '../../../electron/domain/tubes/schemas.ts'
import { useCall } from '../../ui/use-call.ts'
import { termOptions, useVocabularies } from '../../ui/use-vocabularies.ts'
import classes from './entry.module.css'

export type TypedSample = Record<Exclude<keyof KitSample, 'boxes' | 'tubes'>, string> & {
  tubes: number | string
  boxes: BoxAddress[]
}

export interface TypedKit {
  name: string
  columns: string[]
  samples: TypedSample[]
}

export function KitSampleFields({ form, index }: { form: UseFormReturnType<TypedKit>; index: number }) {
  const vocabularies = useVocabularies()
  const { data: stored = [] } = useCall('tubes.boxes', undefined)
  const sample = form.values.samples[index]
  if (!sample) return null
  const input = (name: keyof TypedSample, label: string, span: number) => ({
    ...form.getInputProps(`samples.${index}.${name}`),
    label,
    size: 'xs',
    style: { gridColumn: `span ${span}` },
  })
  const terms = (name: VocabularyName) => [
    { value: '', label: 'Selecione' },
    ...termOptions(vocabularies[name]),
  ]

  const boxes = new Map<string, { address: BoxAddress; note: string }>()
  for (const address of sample.boxes) boxes.set(boxKey(address) ?? '', { address, note: 'não encontrada' })
  for (const { freezer, rack, box, rows, columns, used } of stored) {
    const address = { freezer, rack, box }
    boxes.set(boxKey(address) ?? '', { address, note: counted(rows * columns - used, 'livre') })
  }

  return (
    <Paper withBorder p="xs" role="group" aria-label={`Amostra ${index + 1}`}>
      <Group wrap="nowrap" align="start" gap="xs">
        <div className={classes.sample} style={{ flex: 1 }}>
          <NativeSelect {...input('material_sample', 'Material', 2)} data={terms('sample_type')} />
          <TextInput {...input('body_part', 'Parte do corpo', 2)} />
          <NativeSelect {...input('transport', 'Transporte', 2)} data={terms('preparation')} />
          <NumberInput
            {...input('tubes', 'Tubos', 1)}
            min={0}
            max={MAX_KIT_TUBES}
            allowDecimal={false}
            allowNegative={false}
          />
          {Number(sample.tubes) > 0 && (
            <>
              <TextInput {...input('sample_size_value_volume', 'Volume', 1)} />
              <NativeSelect
                {...input('sample_size_unit_volume', 'Unidade', 1)}
                data={termOptions(vocabularies.volume_unit)}
              />
              <NativeSelect {...input('preparations', 'Preservação', 3)} data={terms('preparation')} />
              <NativeSelect {...input('pathway', 'Destino', 2)} data={terms('aliquot_pathway')} />
              {sample.pathway === 'outra_instituicao' && (
                <TextInput {...input('locality', 'Instituição de destino', 2)} />
              )}
              <TextInput {...input('storage_location', 'Local de armazenamento', 2)} />
              <MultiSelect
                {...input(
                  'boxes',
                  'Caixas, na ordem em que enchem',
                  sample.pathway === 'outra_instituicao' ? 6 : 8,
                )}
                searchable
                nothingFoundMessage="Nenhuma caixa. Crie-a em Armazenamento."
                limit={100}
                data={[...boxes].map(([value, { address, note }]) => ({
                  value,
                  label: `${describePlace(address)} (${note})`,
                }))}
                value={sample.boxes.map((address) => boxKey(address) ?? '')}
                onChange={(keys) =>
                  form.setFieldValue(
                    `samples.${index}.boxes`,
                    keys.flatMap((key) => boxes.get(key)?.address ?? []),
                  )
                }
              />
            </>
          )}
        </div>
        <CloseButton
          aria-label="Tirar a amostra do kit"
          onClick={() => form.removeListItem('samples', index)}
        />
      </Group>
    </Paper>
  )
}
