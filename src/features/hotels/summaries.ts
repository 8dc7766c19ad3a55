// A group and a hotel as the operator's API gives them, for the server and the command line alike.

export type GroupSummary = {
  readonly id: string;
  readonly name: string;
  readonly demo: boolean;
  readonly public_endpoint: boolean;
  readonly public_daily_cap: number;
  readonly public_visitor_share: number;
  readonly second_approver: boolean;
};

export interface PropertySummary {
  readonly id: string;
  readonly name: string;
  readonly time_zone: string;
  readonly currency: string;
  readonly rooms: number | null;
  readonly city: string | null;
  readonly address: string | null;
  readonly phone: string | null;
  readonly email: string | null;
  readonly booking_url: string | null;
  readonly desk_sees_notes: boolean;
  readonly fee_limit: string;
  readonly day_cutoff: string;
  readonly desk_booking_limit: string;
  readonly desk_daily_limit: string;
  readonly manager_booking_limit: string;
  readonly manager_daily_limit: string;
  readonly console_only_approvals: boolean;
  readonly pay_on_arrival: boolean;
  /** What one loyalty point takes off a price. */
  readonly point_value: string;
  readonly vat_percent: number | null;
  readonly journal_cap: string;
  readonly settlement_lag_days: number;
}
