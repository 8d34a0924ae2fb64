declare module '../../platform/db/tables.ts' {
  interface Tables {
    /** A box's grid. Where each tube is stands on the aliquot, so a box that an import named may have no row here. */
    boxes: {
      box_key: string
      freezer: string
      rack: string | null
      box: string
      row_count: number
      column_count: number
    }
  }
}

export {}
