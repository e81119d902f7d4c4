//! The OA stream of the i915 and xe drivers.
