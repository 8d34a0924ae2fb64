import type { Decision } from '../../../domain/shipments/requests.ts'
import type { Condition, ShipmentKind, ShipmentState } from '../../../domain/shipments/schemas.ts'

interface Address {
  recipient: string
  contact: string | null
  address: string | null
  country: string | null
}

/** Rows name each other, and tubes and samples, by UUID. A shipment has no owner: it belongs to the owners of its tubes. */
export interface ShipmentTables<Tracking> {
  shipments: Tracking &
    Address & {
      code: string
      kind: ShipmentKind
      state: ShipmentState
      sender: string | null
      sender_phone: string | null
      sent_date: string | null
      return_due_date: string | null
      carrier: string | null
      tracking_code: string | null
      sisgen_number: string | null
      dry_ice_kg: number | null
      un3373: number | null
      notes: string | null
      extras: string | null
      needs_review: number | null
    }
  shipment_items: Tracking & {
    shipment_uuid: string
    aliquot_uuid: string
    whole: number | null
    amount: string | null
    checked: number | null
    /** What its dispatch subtracted from the tube, and so the most that a return adds. */
    taken_ul: number | null
    taken_mg: number | null
    /** The tube's place before it left, as JSON, for a recall. */
    taken_from: string | null
    returned_date: string | null
    returned_amount: string | null
    condition: Condition | null
    notes: string | null
    extras: string | null
  }
  /** The address book. An entry is shared with the groups of whoever made it. */
  recipients: Tracking & Address
  /** Made by the person who asks. */
  sample_requests: Tracking & Address & { kind: ShipmentKind; purpose: string; amount: string | null }
  requested_samples: Tracking & {
    request_uuid: string
    sample_uuid: string
    decision: Decision
    answered_by: string | null
    answer: string | null
    shipment_uuid: string | null
  }
  /** Who was told of which deadline. It is no record, and so is in no change set. */
  overdue_notices: { shipment_uuid: string; owner_id: number; due_date: string }
}
