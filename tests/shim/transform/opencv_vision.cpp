// A program that knows nothing of lanepack: OpenCV's DIS flow on a known motion, and a convolution
// against plain loops.
#include <array>
#include <cstdio>
#include <opencv2/core/ocl.hpp>
#include <opencv2/dnn.hpp>
#include <opencv2/imgproc.hpp>
#include <opencv2/video/tracking.hpp>

namespace {

/// The mean error in pixels, away from the edges, on a texture of blotches.
double flow_error() {
  const cv::Point shift(12, -8);
  cv::Mat1b noise(40, 50);
  cv::randu(noise, 0, 256);
  cv::Mat1b scene;
  cv::resize(noise, scene, {}, 8, 8, cv::INTER_CUBIC);
  const cv::Rect view(32, 32, 320, 256);
  cv::UMat before;
  cv::UMat after;
  scene(view).copyTo(before);
  scene(view - shift).copyTo(after);
  cv::UMat flow;
  cv::DISOpticalFlow::create(cv::DISOpticalFlow::PRESET_ULTRAFAST)->calc(before, after, flow);
  cv::Mat2f found;
  flow.copyTo(found);
  const cv::Scalar error =
      cv::mean(cv::abs(found(cv::Rect(32, 32, 256, 192)) - cv::Scalar(shift.x, shift.y)));
  return error[0] + error[1];
}

double convolution_error() {
  constexpr int inputs = 16;
  constexpr int outputs = 32;
  constexpr int side = 24;
  cv::Mat1f image(4, std::array{1, inputs, side, side}.data());
  cv::Mat1f weights(4, std::array{outputs, inputs, 3, 3}.data());
  cv::randu(image, -1, 1);
  cv::randu(weights, -1, 1);
  cv::dnn::LayerParams layer;
  layer.set("kernel_size", 3);
  layer.set("num_output", outputs);
  layer.set("bias_term", false);
  layer.blobs = {weights};
  cv::dnn::Net net;
  net.addLayerToPrev("convolution", "Convolution", layer);
  net.setPreferableBackend(cv::dnn::DNN_BACKEND_OPENCV);
  net.setPreferableTarget(cv::dnn::DNN_TARGET_OPENCL);
  net.setInput(image);
  cv::Mat1f errors = net.forward().clone();
  for (auto result = errors.begin(); result != errors.end(); ++result) {
    int at[4];
    static_cast<const cv::MatConstIterator&>(result).pos(at);
    for (int k = 0; k < inputs * 9; ++k) {
      const int pixel[] = {0, k / 9, at[2] + k / 3 % 3, at[3] + k % 3};
      const int weight[] = {at[1], k / 9, k / 3 % 3, k % 3};
      *result -= image(pixel) * weights(weight);
    }
  }
  return cv::norm(errors, cv::NORM_INF);
}

}  // namespace

int main() {
  if (!cv::ocl::useOpenCL()) {
    std::puts("OpenCV found no OpenCL device");
    return 1;
  }
  const double flow = flow_error();
  const double convolution = convolution_error();
  std::printf("flow is off by %.5f pixels, and the convolution by %.1e\n", flow, convolution);
  // PoCL 7.1's own subgroups give 1.066, and subgroups of one lane 1.161.
  return flow < 1.1 && convolution < 1e-4 ? 0 : 1;
}
