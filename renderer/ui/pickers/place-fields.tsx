import { findState, STATES } from '../../../electron/domain/places/states.ts'
import { useCall } from '../use-call.ts'
import type { PickerProps } from './picker.tsx'
import { PlaceCombobox } from './place-combobox.tsx'

/** `onChange` fires only when the UF really changes, so the form can clear its municipality there. */
export function UfSelect(props: PickerProps) {
  const { data } = useCall('places.states', undefined, { staleTime: Infinity })
  const options = (data ?? STATES).map(({ uf, name }) => ({
    value: uf,
    label: `${uf} - ${name}`,
    names: [uf, name, uf + name],
  }))
  return (
    <PlaceCombobox
      label="UF"
      placeholder="Selecione"
      options={options}
      loading={false}
      nothingFound="Nenhuma UF encontrada"
      {...props}
    />
  )
}

/** Stays in the tab order without a UF: the UF typed just before it is only handed over as the focus leaves. */
export function MunicipalitySelect({ uf, ...props }: PickerProps & { uf: string | null | undefined }) {
  const state = findState(uf ?? '')
  const { data = [], isLoading } = useCall(
    'places.municipalities',
    { uf: state?.uf ?? '' },
    { enabled: !!state, staleTime: Infinity },
  )
  return (
    <PlaceCombobox
      label="Município"
      placeholder={state ? 'Digite para buscar' : 'Informe a UF'}
      options={data.map((name) => ({ value: name, label: name, names: [name] }))}
      loading={isLoading}
      nothingFound={state ? `Nenhum município encontrado em ${state.uf}` : 'Selecione a UF primeiro'}
      {...props}
    />
  )
}
