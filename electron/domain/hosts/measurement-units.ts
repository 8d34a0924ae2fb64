import { fieldEntries } from '../catalogue/entities.ts'

/** The base API's `measurement_unit_*` for each `measurement_value_*` that `has` accepts. */
export function measurementUnits(has: (name: string) => boolean = () => true): Record<string, string> {
  return Object.fromEntries(
    fieldEntries('host').flatMap(([name, { unit }]) =>
      name.startsWith('measurement_value_') && unit && has(name)
        ? [[name.replace('_value_', '_unit_'), unit]]
        : [],
    ),
  )
}
