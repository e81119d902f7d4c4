//! A kernel is the same kernel whatever grid it was launched on.

/// What tools add to a kernel's name, as its opening and closing text.
const ADDITIONS: [(&str, &str); 5] = [
    // unitrace and oneprof: `gemm[SIMD16 {56; 1; 1} {64; 8; 1}]`
    ("[SIMD", "]"),
    // opencl-intercept-layer: `gemm GWS[ 1024 x 1024 ] LWS[ 16 x 16 ]`
    (" GWO[", "]"),
    (" GWS[", "]"),
    (" LWS[", "]"),
    // Some releases of rocprof.
    (" [clone .kd", "]"),
];

pub(crate) fn without_launch_shape(name: &str) -> String {
    let mut name = name.to_owned();
    for (opening, closing) in ADDITIONS {
        if let Some(start) = name.rfind(opening).filter(|&start| start > 0)
            && let Some(length) = name[start..].find(closing)
        {
            name.replace_range(start..start + length + closing.len(), "");
        }
    }
    name.trim_end().trim_end_matches(".kd").to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shapes_go_and_all_else_stays() {
        for (name, plain) in [
            ("gemm<float[4]>[SIMD16 {56; 1; 1} {64; 8; 1}]", "gemm<float[4]>"),
            ("gemm[SIMD32 {1; 1; 1} {4; 2; 1}] (GPU 1)", "gemm (GPU 1)"),
            ("scale GWS[ 1024 x 2 ] LWS[ NULL ]", "scale"),
            ("copy(int*) [clone .kd]", "copy(int*)"),
            ("copy.kd", "copy"),
            ("Pass 1920x1080", "Pass 1920x1080"),
        ] {
            assert_eq!(without_launch_shape(name), plain);
        }
    }
}
