import { Checkbox, Select, SimpleGrid, Stack, TagsInput, Text, Textarea, TextInput } from '@mantine/core'
import type { UseFormReturnType } from '@mantine/form'
import type { Standard } from '../../../electron/domain/exports/formats.ts'
import {
  type Publication,
  PUBLICATION_LABELS,
  REQUIRED_FOR,
} from '../../../electron/domain/exports/publication.ts'
import { ROUNDING_LABELS } from '../../../electron/domain/exports/rounding.ts'

export interface FieldsProps {
  form: UseFormReturnType<Publication>
  standard: Standard
}

const LICENCES = [
  { value: 'CC0-1.0', label: 'CC0 1.0 (domínio público)' },
  { value: 'CC-BY-4.0', label: 'CC BY 4.0 (com atribuição)' },
  { value: 'CC-BY-NC-4.0', label: 'CC BY-NC 4.0 (uso não comercial)' },
]
const LANGUAGES = [
  { value: 'pt', label: 'Português' },
  { value: 'en', label: 'Inglês' },
  { value: 'es', label: 'Espanhol' },
]
const ROUNDINGS = [2, 1, 0] as const
const EXACT = 'exatas'

/** A comma may be part of a name ("Silva, A."), so it does not end an item. */
const LIST = { splitChars: [';', '\n'], placeholder: 'Digite e tecle Enter' }

export function MetadataFields({ form, standard }: FieldsProps) {
  const field = (name: keyof typeof PUBLICATION_LABELS) => ({
    label: PUBLICATION_LABELS[name],
    withAsterisk: REQUIRED_FOR[standard].includes(name),
    ...form.getInputProps(name),
  })
  if (standard === 'arctos') {
    return (
      <Stack gap="xs">
        <TextInput
          autoFocus
          description="Como o Arctos a identifica, na forma INSTITUIÇÃO:Coleção."
          {...field('guidPrefix')}
        />
        <TextInput description="O login de quem vai carregar o arquivo." {...field('enteredBy')} />
        <TextInput description="Precisa já existir nessa coleção." {...field('accession')} />
        <Checkbox
          label="Os números de catálogo desta coleção não são inteiros"
          description="O número do BIONABIO vai em cat_num. Sem isto, o Arctos numera os registros."
          {...form.getInputProps('ownCatalogNumbers', { type: 'checkbox' })}
        />
      </Stack>
    )
  }
  return (
    <Stack gap="xs">
      <TextInput autoFocus {...field('title')} />
      <Textarea rows={3} {...field('description')} />
      <TagsInput {...LIST} {...field('creators')} />
      <SimpleGrid cols={2} verticalSpacing="xs">
        {standard === 'dwc' && (
          <>
            <TextInput {...field('organisation')} />
            <TextInput inputMode="email" {...field('contactEmail')} />
          </>
        )}
        <Select data={LICENCES} placeholder="Escolha" {...field('licence')} />
        <Select label="Idioma" data={LANGUAGES} allowDeselect={false} {...form.getInputProps('language')} />
      </SimpleGrid>
      {standard === 'wdds' && (
        <>
          <TagsInput {...LIST} label="Financiadores" {...form.getInputProps('funders')} />
          <Checkbox
            label="As amostras foram colhidas em resposta a um surto ou a mortes de animais"
            {...form.getInputProps('eventBased', { type: 'checkbox' })}
          />
          <Checkbox
            label="As amostras vieram de um acervo (museu ou biobanco)"
            {...form.getInputProps('archival', { type: 'checkbox' })}
          />
        </>
      )}
    </Stack>
  )
}

export function RoundingFields({ form }: Pick<FieldsProps, 'form'>) {
  const { roundTo } = form.values
  return (
    <Stack gap="xs">
      <Text size="sm" c="dimmed">
        Para proteger espécies ameaçadas. Nos registros arredondados o nome do local é omitido, o município é
        mantido e o arquivo informa o que foi feito. Os dados gravados no BIONABIO não mudam.
      </Text>
      <Select
        label="Precisão das coordenadas"
        allowDeselect={false}
        data={[
          { value: EXACT, label: 'Exatas' },
          ...ROUNDINGS.map((places) => ({
            value: String(places),
            label: `Arredondar para ${ROUNDING_LABELS[places]}`,
          })),
        ]}
        value={String(roundTo ?? EXACT)}
        onChange={(value) =>
          form.setFieldValue('roundTo', ROUNDINGS.find((places) => String(places) === value) ?? null)
        }
      />
      <TagsInput
        {...LIST}
        label="Só nestas espécies ou gêneros"
        description="Nomes científicos. Sem nenhum, todos os registros são arredondados."
        disabled={roundTo === null}
        {...form.getInputProps('roundedTaxa')}
      />
    </Stack>
  )
}
